{{ config(materialized='dv_satellite', parent_table='sapwood_hub_node', business_key='own_key',
          track_sightings=false) }}
-- What hier_history does not show is kept apart, so that it starts no row there.
-- The root has `repeats_leaf` for its whole hierarchy.
select own_key, run_no, balance_group, repeats_leaf from {{ source('changed_nodes') }}
