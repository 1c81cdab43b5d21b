{{ config(materialized='dv_link', surrogate_key_type='hash', link_fields=[
    {'source_field_name': 'order_no', 'hub': ref('hub_order')},
    {'source_field_name': 'customer_no', 'hub': ref('hub_customer')},
], load_field_name='ldts', source_system_field_name='rsrc') }}
select * from {{ source('orders') }}
