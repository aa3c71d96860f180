-- What an accepted finding added to its whole, by which it is known again on main. Null for an advisory, and for a
-- finding that was measured without a whole.
alter table acceptance add column rise double precision;
alter table acceptance add column latest_rise double precision;
alter table acceptance add column rise_margin double precision default 0 not null;
alter table acceptance add column most_rise double precision;

-- The tracked files with uncommitted edits, one to a line. Empty for a run of a clean commit.
alter table run add column edited_files varchar default '' not null;
