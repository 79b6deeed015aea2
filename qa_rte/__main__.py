from qa_rte.cli import main

if __name__ == "__main__":
    main(prog_name="qa-rte")
