{{ config(materialized='dv_link', source_system_field_name='SourceSystem', link_fields=[
    {'source_field_name': ['CustomerSystem', 'CustomerKey'], 'hub': ref('Customer')},
    {'source_field_name': 'OrderKey', 'hub': ref('Order')},
    {'source_field_name': 'DateKey', 'hub': ref('Date')},
]) }}
select * from {{ ref('stg_customer_order') }}
