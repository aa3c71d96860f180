package dev.tripcount.project;

import java.util.Optional;
import org.springframework.data.jpa.repository.JpaRepository;

interface ProjectRepository extends JpaRepository<Project, String> {

    Optional<Project> findFirstByNameIgnoreCase(String name);
}
