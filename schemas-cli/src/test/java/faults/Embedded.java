package faults;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** A database in a local file. */
final class Embedded extends Disk {
    private final String protocol;

    Embedded(Path folder, String protocol) {
        super(folder);
        this.protocol = protocol;
    }

    @Override
    public String address() {
        return protocol + folder.resolve("shop");
    }

    @Override
    public List<String> inventory() throws SQLException {
        return SqlServer.tables(address());
    }

    @Override
    public String whenFull() {
        return super.whenFull() + "|disk is full";
    }
}
