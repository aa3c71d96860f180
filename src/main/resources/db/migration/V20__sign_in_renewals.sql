-- Which request renews a single sign-on session. Like sessions, these rows are in no backup.
create table sign_in_renewal (
    id varchar(64) primary key,
    began_at timestamp(6) with time zone not null
);
