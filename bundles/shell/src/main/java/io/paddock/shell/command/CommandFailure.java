package io.paddock.shell.command;

/** Ends a command with a line that names the cause, and an exit status. */
public final class CommandFailure extends RuntimeException {
    public static final int FAILED = 1;
    public static final int MISUSE = 2;

    private static final long serialVersionUID = 1L;

    private final int status;

    public CommandFailure(String message) {
        this(FAILED, message);
    }

    private CommandFailure(int status, String message) {
        super(message, null, false, false);
        this.status = status;
    }

    public static CommandFailure misuse(String message) {
        return new CommandFailure(MISUSE, message);
    }

    public int status() {
        return status;
    }
}
