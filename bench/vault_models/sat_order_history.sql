{{ config(materialized='dv_satellite', parent_table=ref('hub_order'), business_key='order_no',
          load_field_name='ldts') }}
select order_no, ldts, status, amount, ordered_on, note from {{ source('orders') }}
