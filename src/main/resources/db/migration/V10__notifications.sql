create table forge (
    project    varchar(100) primary key references project on delete cascade,
    id         varchar(20) not null unique,
    kind       varchar(20) not null,
    api_url    varchar(2000) not null,
    repository varchar(255) not null,
    token      varchar(2000) not null,
    -- Where this server was reached when it was set up, for links while tripcount.public-url is not set.
    site_url   varchar not null
);

create table forge_comment (
    forge        varchar(20) not null references forge (id) on delete cascade,
    pull_request integer not null,
    comment_id   bigint not null,
    primary key (forge, pull_request)
);

create table webhook (
    id         varchar(20) primary key,
    project    varchar(100) not null references project on delete cascade,
    url        varchar(2000) not null,
    secret     varchar(100) not null,
    site_url   varchar not null,
    created_at timestamp(6) with time zone not null
);

-- A commit whose verdict is told to forges and webhooks.
create table announcement (
    id           varchar(20) primary key,
    project      varchar(100) not null references project on delete cascade,
    commit_id    varchar(255) not null,
    -- Changes with each fact that may change the verdict; null once all of them have been looked at.
    due          varchar(20),
    -- Whether an acceptance or a mute could change the verdict; and whether a retirement could.
    has_rises    boolean not null,
    lacks_series boolean not null,
    verdict      varchar(20),
    created_at   timestamp(6) with time zone not null,
    announced_at timestamp(6) with time zone not null,
    unique (project, commit_id)
);

create table delivery (
    id           varchar(20) primary key,
    project      varchar(100) not null references project on delete cascade,
    -- A forge's id or a webhook's.
    destination  varchar(20) not null,
    -- The messages of one lane go one at a time, by their ordinals.
    lane         varchar(300) not null,
    ordinal      bigint not null,
    title        varchar not null,
    -- Of what the message says, so that the same is not said twice in a row.
    digest       varchar(64) not null,
    body         varchar not null,
    state        varchar(20) not null,
    -- Names the one task that may send it; null unless it is its lane's turn.
    ticket       varchar(20),
    attempts     integer not null,
    error        varchar,
    created_at   timestamp(6) with time zone not null,
    attempted_at timestamp(6) with time zone,
    -- Until then nothing is sent to its destination.
    paused_until timestamp(6) with time zone
);

create index delivery_by_lane on delivery (destination, lane, ordinal);
create index delivery_by_pause on delivery (destination, paused_until);
create index delivery_by_time on delivery (project, created_at desc);

-- db-scheduler's table once more, with threads of its own, so that a slow forge holds up no check.
create table outbound_tasks (
    task_name            varchar(100) not null,
    task_instance        varchar(255) not null,
    task_data            ${blob},
    execution_time       timestamp(6) with time zone not null,
    picked               boolean not null,
    picked_by            varchar(100),
    last_success         timestamp(6) with time zone,
    last_failure         timestamp(6) with time zone,
    consecutive_failures integer,
    last_heartbeat       timestamp(6) with time zone,
    version              bigint not null,
    priority             smallint,
    primary key (task_name, task_instance)
);
