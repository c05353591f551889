;;; ghost-mode.el --- Edit and debug Lambda-Man's ghosts -*- lexical-binding: t -*-

(require 'asm-mode)
(require 'dap-mode)
(require 'dap-ui) ; dap-mode 0.7 keeps its exception filters there

(define-derived-mode ghost-mode asm-mode "Ghost"
  "Major mode for the ghosts that ghostdbg debugs.")

(add-to-list 'auto-mode-alist '("\\.g\\(hc\\)?\\'" . ghost-mode))

(dap-register-debug-provider
 "ghostdbg"
 (lambda (configuration)
   (append configuration
           (list :dap-server-path '("ghostdbg" "dap"))
           (unless (plist-get configuration :program) (list :program (buffer-file-name))))))

(dap-register-debug-template "This ghost" '(:type "ghostdbg" :request "launch" :name "This ghost"))

(provide 'ghost-mode)
