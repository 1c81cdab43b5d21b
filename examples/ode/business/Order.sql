{{ config(materialized='dv_hub', business_key='OrderKey', source_system_field_name='SourceSystem') }}
select * from {{ ref('stg_customer_order') }}
