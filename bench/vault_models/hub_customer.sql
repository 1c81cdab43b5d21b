{{ config(materialized='dv_hub', surrogate_key_type='hash', business_key='customer_no',
          load_field_name='ldts', source_system_field_name='rsrc') }}
select * from {{ source('orders') }}
