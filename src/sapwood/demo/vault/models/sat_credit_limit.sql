{{ config(materialized='dv_satellite_v0', hashkey_column='hk_customer', hashdiff_column='hashdiff') }}
with limits as (
    select customer_no, cast(credit_limit as decimal(12, 2)) as credit_limit, approved_at
    from {{ source('credit_limits') }}
)

select
    {{ hash_key(['customer_no']) }} as hk_customer, {{ hash_diff(['credit_limit']) }} as hashdiff,
    approved_at as ldts, 'ERP' as rsrc, credit_limit
from limits
