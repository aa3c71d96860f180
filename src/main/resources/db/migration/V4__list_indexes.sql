-- A project's page lists its branches, workloads and series from these, without reading a run's wide row.
create index run_by_branch on run (project, branch);
create index run_by_workload on run (project, workload);
create index run_by_series on run (project, series, complete, merged, created_at);
