{{ config(materialized='dv_satellite', parent_table='sapwood_hub_hierarchy', business_key='hier_key',
          track_sightings=false) }}
select
    hier_key, client_id, hier_type_id, sub_key_id, hier_id, hier_type_text, hier_text, sub_key_text,
    level_view, sub_key_name
from {{ source('changed_hierarchies') }}
