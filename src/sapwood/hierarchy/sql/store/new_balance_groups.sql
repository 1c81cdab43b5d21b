-- The accounts whose side an interval's total decides, to store. One row per hierarchy and account.
-- Inlined where it is used.
select accepted.build_no, balance_groups.hier_no, balance_groups.member_no, balance_groups.balance_group
from balance_groups
join accepted on accepted.hier_no = balance_groups.hier_no
