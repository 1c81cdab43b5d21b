{{ config(materialized='dv_stage', alias='Customer_Make_Order') }}
select
    cast('CRM' as text) as CustomerSystem,
    cast(sat.customer_no as text) as CustomerKey,
    cast('ERP' as text) as SourceSystem,
    cast(hub.order_no as text) as OrderKey,
    cast(sat.ordered_on as date) as DateKey
from {{ ref('sat_erp_order') }} as sat
join {{ ref('hub_erp_order') }} as hub on hub.id = sat.erp__sales__order_id
where sat.unload_ts is null
