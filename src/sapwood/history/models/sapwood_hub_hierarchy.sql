{{ config(materialized='dv_hub', business_key='hier_key') }}
select hier_key from {{ source('changed_hierarchies') }}
