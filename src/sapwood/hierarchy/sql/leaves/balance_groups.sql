-- The accounts of intervals that change sides as a whole. One row per hierarchy and account.
select roots.hier_no, candidates.member_no, min(pooled.low || '..' || pooled.high) as balance_group
from all_balances as pooled
join selected_scopes as scopes on same_tree(scopes, pooled)
join roots on roots.scope_no = scopes.scope_no
join candidates on candidates.pool_no = roots.pool_no and candidates.match_id between pooled.low and pooled.high
group by roots.hier_no, candidates.member_no
