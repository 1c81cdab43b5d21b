{{ config(materialized='dv_satellite', parent_table=ref('hub_customer'), business_key='customer_no',
          load_field_name='changed_at', tombstone_field_name='erased_on') }}
select customer_no, changed_at, erased_on, name, city
from {{ ref('stg_customers') }}
