-- The leaves of each hierarchy. One row per hierarchy, group, leaf and balance side.
-- Inlined where it is used.
select holdings.hier_no, leaves.group_no, leaves.member_no, leaves.line_id, leaves.balance_sign
from holdings
join first_inclusions as leaves on leaves.group_no = holdings.group_no
