-- The path to each branch, to store. The plan adds one set of columns per level. One row per branch.
-- Inlined where it is used.
select
    accepted.build_no, lineages.hier_no, lineages.branch_order, lineages.path_elements, lineages.level,
    lineages.node_id, lineages.group_ref, lineages.place_no
from lineages
join accepted on accepted.hier_no = lineages.hier_no
