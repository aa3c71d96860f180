-- A function's key can differ from commit to commit, so a sign-off records the commit whose keys it uses.
alter table acceptance add column commit_id varchar(255);
update acceptance a set commit_id = (select coalesce(r.commit_id, r.id) from run r where r.id = a.run_id);

alter table mute add column commit_id varchar(255);
-- Until now a mute's match ended in two line breaks, "run " and a run's id.
update mute m set
    commit_id = (select coalesce(r.commit_id, r.id) from run r where r.id = right(m.function_match, 20)),
    function_match = left(function_match, length(function_match) - 26)
    where function_match like '%' || chr(10) || chr(10) || 'run ____________________';
