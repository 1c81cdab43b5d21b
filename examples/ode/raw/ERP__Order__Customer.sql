{{ config(materialized='dv_link', source_system_field_name='system', link_fields=[
    {'source_field_name': 'order_no', 'hub': ref('hub_erp_order')},
    {'source_field_name': 'customer_no', 'hub': ref('hub_crm_customer')},
]) }}
select * from {{ ref('stg_erp_order') }}
