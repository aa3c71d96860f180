-- A commit with the history that an upload gave it. Uploads that disagree give it a row each.
create table git_commit (
    id           varchar(20) primary key,
    project      varchar(100) not null references project on delete cascade,
    -- Null for a run that named ancestors, but no commit.
    commit_id    varchar(255),
    -- How many the upload named.
    ancestors    integer not null,
    -- The row of the last parent, whose ancestors come next.
    continued_by varchar(20)
);

create index git_commit_by_name on git_commit (project, commit_id);

-- Nearly always one row, the commit before. It goes further back only until a commit that has a row of its own.
create table commit_parent (
    child   varchar(20) not null references git_commit on delete cascade,
    ordinal integer not null,
    parent  varchar(255) not null,
    primary key (child, ordinal)
);

create index commit_parent_by_parent on commit_parent (parent);

alter table run add column ancestry varchar(20);

-- A mark that something is out of date. It is written with the change that outdates it.
create table job (
    id         varchar(20) primary key,
    project    varchar(100) not null references project on delete cascade,
    kind       varchar(20) not null,
    subject    varchar(400) not null,
    detail     varchar not null,
    due_at     timestamp(6) with time zone not null,
    failures   integer not null,
    error      varchar,
    -- The replica that is doing it.
    holder     varchar(20),
    held_until timestamp(6) with time zone
);

create index job_by_subject on job (project, kind, subject);
create index job_by_time on job (kind, due_at desc);

-- When it may next be tried.
alter table delivery add column due_at timestamp(6) with time zone;
update delivery set due_at = created_at;
alter table delivery alter column due_at set not null;

create index delivery_by_turn on delivery (destination, state, due_at);
