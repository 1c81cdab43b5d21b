-- The groups that facts post to on one side only. One row per group.
-- On the other side it may be a leaf: the same node, without children.
with own as (
    select client_id, hier_type_id, sub_key_id, hier_id, node_key, parent_node_key from earlier where is_own
    union all
    select client_id, hier_type_id, sub_key_id, hier_id, node_key, parent_node_key from later where is_own
)

select client_id, hier_type_id, sub_key_id, hier_id, parent_node_key as as_group, min(node_key) as as_leaf
from own
group by client_id, hier_type_id, sub_key_id, hier_id, parent_node_key
having count(*) = 1
