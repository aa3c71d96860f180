package dev.tripcount.review;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;

public interface AcceptanceRepository extends JpaRepository<Acceptance, String> {
    List<Acceptance> findByProjectOrderByCreatedAtDesc(String project);

    List<Acceptance> findBySeriesInOrderByCreatedAt(Collection<String> series);

    Optional<Acceptance> findByProjectAndId(String project, String id);
}
