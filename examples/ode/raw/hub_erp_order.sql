{{ config(materialized='dv_hub', alias='ERP__Sales__Order', business_key='order_no',
          source_system_field_name='system') }}
select * from {{ ref('stg_erp_order') }}
