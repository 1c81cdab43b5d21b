{{ config(materialized='dv_hub', business_key='own_key') }}
select own_key from {{ source('changed_nodes') }}
