{{ config(materialized='dv_satellite', parent_table='sapwood_hub_node', business_key='own_key',
          track_sightings=false) }}
select own_key, node_key, node_id, node_text, parent_node_id, node_type, seqnr, balance_side
from {{ source('changed_nodes') }}
