{{ config(materialized='dv_hub', surrogate_key_type='hash', business_key='customer_no',
          load_field_name='changed_at', source_system_field_name='system') }}
select * from {{ ref('stg_customers') }}
