{{ config(materialized='dv_satellite_v0', hashkey_column='hk_order', hashdiff_column='hashdiff') }}
select
    {{ hash_key(['order_no']) }} as hk_order,
    {{ hash_diff(['status', 'amount', 'ordered_on', 'note']) }} as hashdiff,
    ldts, rsrc, status, amount, ordered_on, note
from {{ source('orders') }}
