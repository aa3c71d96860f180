-- All that its file holds, as JSON. Null for a run of an earlier version, until its original has been read again.
alter table run add column metrics varchar;
-- An upload with metric=all has a row for each metric, since each is judged in a series of its own.
alter table run add column all_metrics boolean default false not null;
-- In each of those rows but the first, the id of the first, which is the one that lists show.
alter table run add column upload_id varchar(20);

create index run_by_upload_id on run (project, upload_id);

-- A source file, or a part of a list of files, packed with zstd and stored once for each project.
create table source_object (
    project varchar(100) not null references project on delete cascade,
    digest  varchar(64) not null,
    data    ${blob} not null,
    primary key (project, digest)
);

-- The sources of a commit, or of one run. The other of the two ids is empty.
create table source_tree (
    project    varchar(100) not null references project on delete cascade,
    commit_id  varchar(255) not null,
    run_id     varchar(20) not null,
    root       varchar(64) not null,
    receipt    varchar not null,
    created_at timestamp(6) with time zone not null,
    primary key (project, commit_id, run_id)
);
