{{ config(materialized='dv_satellite', parent_table=ref('Customer'), business_key='CustomerKey',
          source_system_field_name='SourceSystem') }}
select * from {{ ref('stg_customer_address') }}
