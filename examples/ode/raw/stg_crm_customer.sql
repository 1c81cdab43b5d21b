{{ config(materialized='dv_stage', alias='CRM__Sales__Customer') }}
select
    cast(customer_no as text) as customer_no,
    cast(name as text) as name,
    cast(street as text) as street,
    cast(city as text) as city,
    cast('CRM' as text) as system
from {{ source('customers') }}
