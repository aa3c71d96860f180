alter table run add column shards varchar;
alter table run add column complete boolean default true not null;
-- A copy of the check's verdict, for lists and their filter.
alter table run add column verdict varchar(20);

create index run_by_commit_time on run (series, branch, committed_at desc, created_at desc);
create index run_by_commit on run (series, commit_id);

create table function_weight (
    run_id        varchar(20) not null references run on delete cascade,
    function_hash bigint not null,
    weight        bigint not null,
    primary key (run_id, function_hash)
);

create table run_check (
    run_id       varchar(20) primary key references run on delete cascade,
    -- Findings of its own, muted ones too; and those that it inherited.
    own_findings integer not null,
    inherited    integer not null,
    document     varchar not null
);

-- It names its run without a constraint, since it must outlive a branch's runs to cover the merge into main.
create table acceptance (
    id         varchar(20) primary key,
    project    varchar(100) not null references project on delete cascade,
    series     varchar(64) not null,
    branch     varchar(255) not null,
    run_id     varchar(20) not null,
    run_time   timestamp(6) with time zone not null,
    function_name varchar,
    finding    varchar not null,
    ceilings   varchar not null,
    reason     varchar(2000) not null,
    who        varchar(255) not null,
    created_at timestamp(6) with time zone not null,
    -- The commit on main whose finding it covers; null until there is one.
    claimed_by varchar(255)
);

create index acceptance_by_series on acceptance (series);

create table mute (
    id         varchar(20) primary key,
    project    varchar(100) not null references project on delete cascade,
    pattern    varchar(2000) not null,
    reason     varchar(2000) not null,
    who        varchar(255) not null,
    created_at timestamp(6) with time zone not null,
    expires_at timestamp(6) with time zone not null
);

create table pin (
    run_id varchar(20) primary key references run on delete cascade,
    label  varchar(255) not null
);
