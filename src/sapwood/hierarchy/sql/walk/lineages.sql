-- The path to each branch. The plan adds one set of columns per level. One row per branch.
select
    pairs.hier_no, pairs.branch_order, max(pairs.path_elements) as path_elements,
    max(above.level) as level,
    max(above.node_id) filter (where pairs.ancestor_order = pairs.branch_order) as node_id,
    max(above.group_ref) filter (where pairs.ancestor_order = pairs.branch_order) as group_ref,
    max(above.place_no) filter (where pairs.ancestor_order = pairs.branch_order) as place_no
from ancestry as pairs
join branches as above on above.hier_no = pairs.hier_no and above.sort_order = pairs.ancestor_order
group by pairs.hier_no, pairs.branch_order
