{{ config(materialized='dv_satellite', alias='ERP__Sales__Order',
          parent_table=ref('hub_erp_order'), business_key='order_no',
          source_system_field_name='system') }}
select * from {{ ref('stg_erp_order') }}
