-- The leaves of real groups and of UNASSIGNED. One row per group, leaf and balance side.
-- Inlined where it is used.
select group_no, member_no, seqnr, balance_sign, sibling_no, 0 as run_no, is_inner from plain_leaves
union all
select group_no, member_no, seqnr, balance_sign, sibling_no, run_no, line_id = -1 from mixed_leaves
union all
select group_no, member_no, seqnr, 0, seqnr, 0, false from unassigned_leaves
