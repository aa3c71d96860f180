package dev.tripcount.review;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Modifying;
import org.springframework.data.jpa.repository.NativeQuery;

public interface AcceptanceRepository extends JpaRepository<Acceptance, String> {
    List<Acceptance> findByProjectOrderByCreatedAtDesc(String project);

    List<Acceptance> findByProjectOrderByCreatedAt(String project);

    boolean existsBySeries(String series);

    Optional<Acceptance> findByProjectAndId(String project, String id);

    /** An update of one column, which does nothing if the acceptance has been undone meanwhile. */
    @Modifying
    @NativeQuery("update acceptance set latest_rise = :rise where id = :id")
    void setLatestRise(String id, double rise);
}
