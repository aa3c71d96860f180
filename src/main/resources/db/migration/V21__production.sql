-- A profile from production belongs to no commit and no history.
alter table run add column production boolean default false not null;
create index run_from_production on run (project, production, created_at);
