{{ config(materialized='dv_stage', alias='ERP__Sales__Order', queue='002') }}
select
    cast(order_no as text) as order_no,
    cast(customer_no as text) as customer_no,
    cast(ordered_on as date) as ordered_on,
    cast(amount as decimal(12, 2)) as amount,
    cast('ERP' as text) as system
from {{ source('orders') }}
