{{ config(materialized='dv_hub', business_key='sales_rep', source_system_field_name='system') }}
select * from {{ ref('stg_customers') }}
