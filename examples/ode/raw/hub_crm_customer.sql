{{ config(materialized='dv_hub', alias='CRM__Sales__Customer', business_key='customer_no',
          source_system_field_name='system') }}
select * from {{ ref('stg_crm_customer') }}
