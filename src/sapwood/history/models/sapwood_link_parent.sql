{{ config(materialized='dv_link', link_fields=[
    {'source_field_name': 'hier_key', 'hub': 'sapwood_hub_hierarchy', 'name': 'hier_no'},
    {'source_field_name': 'own_key', 'hub': 'sapwood_hub_node', 'name': 'node_no'},
    {'source_field_name': 'parent_key', 'hub': 'sapwood_hub_node', 'name': 'parent_no'},
]) }}
-- A root is its own parent, so that it has periods like any node.
select hier_key, own_key, coalesce(parent_key, own_key) as parent_key from {{ source('changed_nodes') }}
