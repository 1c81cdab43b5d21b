{{ config(materialized='dv_hub', business_key='CustomerKey', source_system_field_name='SourceSystem') }}
select * from {{ ref('stg_customer_address') }}
