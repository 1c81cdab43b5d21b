{{ config(materialized='dv_satellite', alias='CRM__Sales__Customer',
          parent_table=ref('hub_crm_customer'), business_key='customer_no',
          source_system_field_name='system') }}
select * from {{ ref('stg_crm_customer') }}
