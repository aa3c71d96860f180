package dev.tripcount.review;

import java.util.List;
import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;

interface AcceptanceRepository extends JpaRepository<Acceptance, String> {
    List<Acceptance> findByProjectOrderByCreatedAt(String project);

    Optional<Acceptance> findByProjectAndId(String project, String id);
}
