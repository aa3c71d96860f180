create table project (
    name       varchar(100) primary key,
    created_at timestamp(6) with time zone not null,
    settings   varchar not null
);

create table run (
    id            varchar(20) primary key,
    project       varchar(100) not null references project,
    created_at    timestamp(6) with time zone not null,
    -- Rises whenever the run's profile changes, so that no cache can serve an older one.
    revision      integer not null,
    -- Of the files and parameters sent, to tell a retry. A merge has none.
    fingerprint   varchar(64) unique,
    series        varchar(64) not null,
    branch        varchar(255) not null,
    commit_id     varchar(255),
    ancestors     varchar not null,
    committed_at  timestamp(6) with time zone not null,
    workload      varchar(255) not null,
    environment   varchar(255) not null,
    work          double precision,
    link          varchar(2000),
    format        varchar(20) not null,
    metric        varchar(255),
    unit          varchar(255),
    accuracy      varchar(20) not null,
    sampling_rate bigint not null,
    module_name   varchar(255) not null,
    total_weight  bigint not null,
    total_samples bigint,
    footprint     bigint not null,
    merged        boolean not null,
    receipt       varchar not null
);

create index run_by_upload on run (project, created_at desc);

create table original (
    sha256 varchar(64) primary key
);

-- One zstd stream, cut into chunks so that no database has to hold a whole file in memory.
create table original_chunk (
    sha256  varchar(64) not null references original on delete cascade,
    ordinal integer not null,
    data    ${blob} not null,
    primary key (sha256, ordinal)
);

create table run_part (
    run_id  varchar(20) not null references run on delete cascade,
    ordinal integer not null,
    name    varchar(255) not null,
    size    bigint not null,
    sha256  varchar(64) not null references original,
    primary key (run_id, ordinal)
);

create index run_part_by_original on run_part (sha256);

create table run_section (
    run_id varchar(20) not null references run on delete cascade,
    name   varchar(40) not null,
    data   ${blob} not null,
    primary key (run_id, name)
);
