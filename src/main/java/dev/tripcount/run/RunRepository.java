package dev.tripcount.run;

import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.Query;

interface RunRepository extends JpaRepository<Run, String>, JpaSpecificationExecutor<Run> {
    Optional<Run> findByFingerprint(String fingerprint);

    List<Run> findByProjectAndMetricRowUploadId(String project, String uploadId);

    List<Run> findByProjectAndLabelsCommit(String project, String commit);

    @Query("select r.id from Run r where r.project = :project")
    List<String> idsOf(String project);

    @Query("select distinct r.project from Run r where r.id in :ids")
    List<String> projectsOf(List<String> ids);

    @Query("select distinct r.labels.branch from Run r where r.project = :project order by 1")
    List<String> branchesOf(String project, Limit limit);

    @Query("select distinct r.labels.workload from Run r where r.project = :project order by 1")
    List<String> workloadsOf(String project, Limit limit);
}
