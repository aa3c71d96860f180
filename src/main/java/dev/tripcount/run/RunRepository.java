package dev.tripcount.run;

import java.util.List;
import java.util.Optional;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.JpaSpecificationExecutor;
import org.springframework.data.jpa.repository.NativeQuery;

/** Its queries are SQL, since a start would otherwise have to load two parsers of HQL. */
interface RunRepository extends JpaRepository<Run, String>, JpaSpecificationExecutor<Run> {
    Optional<Run> findByFingerprint(String fingerprint);

    List<Run> findByProjectAndMetricRowUploadId(String project, String uploadId);

    List<Run> findByProjectAndLabelsCommit(String project, String commit);

    @NativeQuery("select id from run where project = :project")
    List<String> idsOf(String project);

    @NativeQuery("select distinct project from run where id in (:ids)")
    List<String> projectsOf(List<String> ids);

    @NativeQuery("select distinct branch from run where project = :project order by 1")
    List<String> branchesOf(String project, Limit limit);

    @NativeQuery("select distinct workload from run where project = :project order by 1")
    List<String> workloadsOf(String project, Limit limit);
}
