;;; Debugs the visited file in dap-mode, and prints the line of each stop. -*- lexical-binding: t -*-

(require 'ghost-mode)

(defun ghost-test-await (test)
  (with-timeout (30 (error "Nothing happened"))
    (while (not (funcall test))
      (accept-process-output nil 0.05))))

(defun ghost-test-report (old-line)
  (let (line)
    (ghost-test-await
     (lambda ()
       (let ((frame (and (dap--cur-session) (dap--debug-session-active-frame (dap--cur-session)))))
         (setq line (and frame (gethash "line" frame)))
         (and line (not (equal line old-line))))))
    (princ (format "%s stopped at %d\n" major-mode line))
    line))

(defun ghost-test ()
  (dap-mode 1)
  (goto-char (point-min))
  (search-forward "lwalling1:")
  (dap-breakpoint-toggle)
  (dap-debug (copy-sequence (cdr (assoc "This ghost" dap-debug-template-configurations))))
  (let ((line (ghost-test-report nil)))
    (dap-step-in (dap--cur-session))
    (ghost-test-report line)))
