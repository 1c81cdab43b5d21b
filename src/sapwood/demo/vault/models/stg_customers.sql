{{ config(materialized='dv_stage') }}
select customer_no, name, city, sales_rep, changed_at, erased_on, 'CRM' as system
from {{ source('customers') }}
