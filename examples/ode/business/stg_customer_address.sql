{{ config(materialized='dv_stage', alias='Customer_DeliveryAddress') }}
select
    cast('CRM' as text) as SourceSystem,
    cast(hub.customer_no as text) as CustomerKey,
    cast(sat.street as text) as Street,
    cast(upper(sat.city) as text) as City
from {{ ref('sat_crm_customer') }} as sat
join {{ ref('hub_crm_customer') }} as hub on hub.id = sat.crm__sales__customer_id
where sat.unload_ts is null
