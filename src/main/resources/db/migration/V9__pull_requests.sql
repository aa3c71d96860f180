alter table run add column pull_request integer;
-- The pull request's own head, where commit_id is a merge.
alter table run add column head_commit varchar(255);
-- The pull requests ahead of it in a merge queue, comma-separated.
alter table run add column queued_behind varchar default '' not null;

create index run_by_project_commit on run (project, commit_id);
create index run_by_head_commit on run (project, head_commit);
create index run_by_pull_request on run (project, pull_request);
create index run_by_time on run (project, committed_at desc);

alter table acceptance add column pull_request integer;
alter table acceptance add column head_commit varchar(255);

-- A series that no commit has to have.
create table retirement (
    project    varchar(100) not null references project on delete cascade,
    series     varchar(64) not null,
    title      varchar not null,
    who        varchar(255) not null,
    created_at timestamp(6) with time zone not null,
    primary key (project, series)
);
