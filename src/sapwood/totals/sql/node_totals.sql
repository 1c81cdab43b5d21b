-- What stands at and below each node. One row per hierarchy, group and node with any facts.
select pairs.tree_no, balances.by_no, pairs.node_key, min(pairs.level) as level, :placed
from balances
join pairs on pairs.tree_no = balances.tree_no and pairs.leaf_id = balances.leaf_id
where :is_placed
group by pairs.tree_no, balances.by_no, pairs.node_key
