"""Where the command starts. It imports nothing before it can answer Ctrl-C."""


def main() -> None:
    try:
        from wordweft.app import interrupts

        interrupts.stop_on_ctrl_c()
    except KeyboardInterrupt:
        raise SystemExit(130) from None
    from wordweft.app.cli import main as commands

    commands.main()


if __name__ == "__main__":
    main()
