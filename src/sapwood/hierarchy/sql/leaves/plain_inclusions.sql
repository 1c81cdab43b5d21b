-- The leaves of groups without subgroups. One row per group, leaf and balance side.
-- Inlined where it is used.
select leaf.group_no, leaf.member_no, leaf.seqnr, leaf.line_id, leaf.balance_sign
from first_inclusions as leaf
left join mixed_groups on mixed_groups.group_no = leaf.group_no
where mixed_groups.group_no is null
