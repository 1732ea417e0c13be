package dev.schemas.spark;

import dev.schemas.annotation.Schema;
import dev.schemas.annotation.Unique;
import java.util.Optional;

@Schema
record Ticket(@Unique long id, String shop, @Unique Optional<Integer> discount) {}
